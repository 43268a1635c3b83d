conveyor_reader_dep = declare_dependency(dependencies: conveyor_plant_dep)
