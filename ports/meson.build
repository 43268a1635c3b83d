ports_include = [root, include_directories('include')]

ports_lib = static_library('ports',
  'fifo.c', 'grow.c', 'links.c', 'message.c', 'spec.c',
  include_directories: ports_include)

ports_dep = declare_dependency(include_directories: ports_include, link_with: ports_lib)
