conveyor_layout_dep = declare_dependency(dependencies: conveyor_base)
