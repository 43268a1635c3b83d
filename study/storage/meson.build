storage_lib = static_library('study_storage', 'drain.c', 'fill.c', 'trial.c', dependencies: [study_dep, conveyor_dep])

storage_dep = declare_dependency(link_with: storage_lib, dependencies: [study_dep, conveyor_dep])
