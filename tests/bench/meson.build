world_proto = custom_target(
  input: 'world.proto',
  output: ['world.pb.cc', 'world.pb.h'],
  command: [find_program('protoc'), '--proto_path=@CURRENT_SOURCE_DIR@', '--cpp_out=@OUTDIR@', '@INPUT@'],
)
protobuf = dependency('protobuf', include_type: 'system')
generated = static_library('world_proto', world_proto, dependencies: protobuf, cpp_args: '-w')

bench = executable(
  'bench',
  files(
    'boost_rows.cpp',
    'cairn_rows.cpp',
    'cereal_rows.cpp',
    'content_rows.cpp',
    'definitions.cpp',
    'delta_rows.cpp',
    'graph_rows.cpp',
    'harness.cpp',
    'migration_rows.cpp',
    'msgpack_rows.cpp',
    'package_rows.cpp',
    'parser_rows.cpp',
    'peers.cpp',
    'protobuf_rows.cpp',
    'raw_rows.cpp',
    'save_rows.cpp',
    'saves.cpp',
    'service_rows.cpp',
    'slot_rows.cpp',
    'workloads.cpp',
  ),
  world_proto[1],
  link_with: generated,
  dependencies: [
    cairn_dep,
    libxml2,
    libzip,
    protobuf,
    zlib,
    dependency('benchmark', include_type: 'system'),
    dependency('liblz4', include_type: 'system'),
    dependency('libzstd', include_type: 'system'),
    dependency('pugixml', include_type: 'system'),
    dependency('simdjson', include_type: 'system'),
    dependency('physfs', include_type: 'system'),
    dependency('boost', modules: 'serialization', include_type: 'system'),
  ],
  override_options: language + ['unity=off'],
)
executable('write_saves', 'write_saves.cpp', 'workloads.cpp', dependencies: cairn_dep, override_options: language)
test('bench', bench, args: '--tiny', suite: 'bench', timeout: 300)
