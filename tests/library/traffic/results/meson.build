test('traffic results', executable('test-traffic-results',
  'site.c', 'test_figures.c', 'test_files.c', 'test_junctions.c', 'test_placement.c', 'test_service.c',
  'test_xml_writer.c',
  dependencies: [traffic_results_dep, scratch_dep]), timeout: 300)
