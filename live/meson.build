live_include = include_directories('include')

live_lib = static_library('live', 'entity_relay.c', 'link.c', 'peer.c', 'ports.c', 'relay.c', 'server.c', 'session.c', 'wire.c',
  include_directories: live_include,
  dependencies: [report_dep, process_dep, libuv, nng])

live_dep = declare_dependency(link_with: live_lib, include_directories: live_include,
  dependencies: [report_dep, process_dep, libuv, nng])
