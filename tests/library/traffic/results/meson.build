test('traffic results', executable('test-traffic-results',
  'test_placement.c', 'test_service.c', 'test_xml_writer.c',
  dependencies: [traffic_results_dep, scratch_dep]))
