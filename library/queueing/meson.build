queueing_lib = static_library('queueing', 'waiting_line.c', include_directories: root)
queueing_dep = declare_dependency(link_with: queueing_lib, include_directories: root)
