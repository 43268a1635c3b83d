pilgrim_include = include_directories('include')
pilgrim_base = declare_dependency(include_directories: pilgrim_include, dependencies: model_dep)

subdir('space')
subdir('engine')
subdir('results')
subdir('driver')
