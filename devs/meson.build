devs_dep = declare_dependency(include_directories: include_directories('include'), dependencies: [ports_dep, libm])
