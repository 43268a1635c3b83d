conveyor_plant_dep = declare_dependency(dependencies: conveyor_layout_dep)
