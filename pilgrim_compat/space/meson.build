pilgrim_space_lib = static_library('pilgrim_space', 'distances.c', 'points.c', 'points_file.c', 'tour.c',
  dependencies: pilgrim_base)

pilgrim_space_dep = declare_dependency(link_with: pilgrim_space_lib, dependencies: pilgrim_base)
