model_dep = declare_dependency(include_directories: include_directories('include'), dependencies: [devs_dep, jansson])
