ports_dep = declare_dependency(include_directories: [root, include_directories('include')])
