process_lib = static_library('process', 'waiting_line.c', dependencies: model_dep)
process_dep = declare_dependency(link_with: process_lib, dependencies: model_dep)
