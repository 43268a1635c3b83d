conveyor_writer_lib = static_library('conveyor_writer', 'emit.c', 'outline.c', 'remedies.c', 'writer.c',
  dependencies: conveyor_reader_dep)

conveyor_writer_dep = declare_dependency(link_with: conveyor_writer_lib, dependencies: conveyor_reader_dep)
