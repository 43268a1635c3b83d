pilgrim_base = declare_dependency(include_directories: include_directories('include'), dependencies: model_dep)

subdir('space')
subdir('engine')
subdir('results')
subdir('driver')
