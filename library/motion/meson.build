motion_lib = static_library('rouse-motion', 'motion.c', dependencies: [ports_dep, libm])
motion_dep = declare_dependency(link_with: motion_lib, dependencies: [ports_dep, libm])
