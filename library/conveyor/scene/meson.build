conveyor_scene_lib = static_library('conveyor_scene', 'poses.c', 'scene.c', dependencies: conveyor_layout_dep)

conveyor_scene_dep = declare_dependency(link_with: conveyor_scene_lib, dependencies: conveyor_layout_dep)
