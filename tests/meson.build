# Meson's own, which on Debian is the one that has the system's packages.
python = import('python').find_installation()
has_doctest = not prefers_wraps and cpp.has_header('doctest/doctest.h')
doctest = has_doctest ? declare_dependency() : dependency('doctest', include_type: 'system')

plain_stride = meson.is_cross_build() ? 11 : 1
test_arguments = [
  '-DTESTS_FOLDER="@0@"'.format(meson.current_source_dir().replace('\\', '/')),
  '-DDOCTEST_CONFIG_SUPER_FAST_ASSERTS',
  '-DHAS_ZIP=@0@'.format(libzip.found()),
  '-DHAS_JSON=@0@'.format(has_json),
  # Without it, libxml2 knows only UTF-16 and the ISO 8859 encodings.
  '-DHAS_ICONV=@0@'.format(not is_windows and not is_wasm),
  '-DHAS_THREADS=@0@'.format(not is_wasm),
  # Emscripten has no locks, no hard links and no executable.
  '-DIS_WASM=@0@'.format(is_wasm),
  # Sanitizers make stack frames several times larger.
  '-DSMALL_STACK_KIB=@0@'.format(get_option('b_sanitize') == 'none' ? 512 : 4096),
  # A plain native build tries every step and every seed. Slower builds take a sample.
  '-DSTEP_STRIDE=@0@'.format(get_option('b_sanitize') != 'none' ? 23 : plain_stride),
]
if get_option('cpp_eh') == 'none'
  test_arguments += '-DDOCTEST_CONFIG_NO_EXCEPTIONS_BUT_WITH_ALL_ASSERTS'
endif

# The fuzzer and the test that replays its findings share these, so only there are they optimised.
fuzz_targets = static_library(
  'fuzz_targets',
  files(
    'fuzz/content.cpp',
    'fuzz/deltas.cpp',
    'fuzz/editing.cpp',
    'fuzz/editors_formats.cpp',
    'fuzz/graphs.cpp',
    'fuzz/layout.cpp',
    'fuzz/packages.cpp',
    'fuzz/packed.cpp',
    'fuzz/schemas.cpp',
    'fuzz/slots.cpp',
    'fuzz/structs.cpp',
    'fuzz/targets.cpp',
  ),
  cpp_args: test_arguments,
  dependencies: cairn_dep,
  override_options: language + (is_windows ? ['unity=off'] : []) + (get_option('fuzzers') ? [] : ['optimization=0']),
)

if get_option('fuzzers')
  # Counting coverage would only slow the tests down.
  test_arguments += '-fno-sanitize=fuzzer-no-link'
endif

# Tests aren't optimised, so that they build quickly. Each file has a namespace of its own, so that several can be joined.
# MinGW would take minutes to link the many sections of joined files.
test_options = language + ['optimization=0', 'unity_size=20'] + (is_windows ? ['unity=off'] : [])

# The tests of slots spend most of their time in it, unless it is optimised.
fake_disk = static_library(
  'fake_disk',
  'support/fake_disk.cpp',
  include_directories: '../base',
  dependencies: cairn_dep,
  override_options: language + ['optimization=1'],
)

support = static_library(
  'support',
  files(
    # Where files are joined, it must be the first to include doctest.
    'support/main.cpp',
    'support/check.cpp',
    'support/files.cpp',
    'support/gzip.cpp',
    'support/random_document.cpp',
    'support/twin.cpp',
    'support/zip.cpp',
  ),
  cpp_args: test_arguments,
  dependencies: [cairn_dep, doctest],
  link_with: fake_disk,
  override_options: test_options,
)

test_sources = files(
  'backend/binary_test.cpp',
  'backend/corpus_test.cpp',
  'backend/csv_merge_test.cpp',
  'backend/csv_round_trip_test.cpp',
  'backend/csv_test.cpp',
  'backend/csv_three_way_test.cpp',
  'backend/encoding_test.cpp',
  'backend/filter_test.cpp',
  'backend/frames_test.cpp',
  'backend/limits_test.cpp',
  'backend/packed_test.cpp',
  'backend/random_layout_test.cpp',
  'backend/round_trip_test.cpp',
  'backend/xml_test.cpp',
  'config/file_test.cpp',
  'config/options_test.cpp',
  'content/addons_test.cpp',
  'content/archive_test.cpp',
  'content/checking_test.cpp',
  'content/content_test.cpp',
  'content/package_test.cpp',
  'content/path_test.cpp',
  'content/watch_test.cpp',
  'core/core_test.cpp',
  'document/calls_test.cpp',
  'document/children_test.cpp',
  'document/query_test.cpp',
  'document/tree_test.cpp',
  'fuzz/replay_test.cpp',
  'io/advice_test.cpp',
  'io/format_test.cpp',
  'io/options_test.cpp',
  'io/project_test.cpp',
  'io/real_disk_test.cpp',
  'io/salvage_test.cpp',
  'io/save_test.cpp',
  'merge/merge_test.cpp',
  'merge/structs_test.cpp',
  'patch/composing_test.cpp',
  'patch/inheritance_test.cpp',
  'patch/make_patch_test.cpp',
  'patch/patch_test.cpp',
  'reflect/changes_test.cpp',
  'reflect/classes_test.cpp',
  'reflect/columns_test.cpp',
  'reflect/engine_test.cpp',
  'reflect/evolution_test.cpp',
  'reflect/foreign_variants_test.cpp',
  'reflect/graphs_test.cpp',
  'reflect/hooks_test.cpp',
  'reflect/members_test.cpp',
  'reflect/migration_test.cpp',
  'reflect/order_test.cpp',
  'reflect/pieces_test.cpp',
  'reflect/pointers_test.cpp',
  'reflect/raw_pointers_test.cpp',
  'reflect/references_test.cpp',
  'reflect/skipping_test.cpp',
  'reflect/standard_types_test.cpp',
  'reflect/types_test.cpp',
  'reflect/union_evolution_test.cpp',
  'reflect/unions_test.cpp',
  'reflect/unknown_ids_test.cpp',
  'released/released_test.cpp',
  'schema/check_test.cpp',
  'schema/compare_test.cpp',
  'schema/inference_test.cpp',
  'slots/chain_test.cpp',
  'slots/continue_test.cpp',
  'slots/crash_test.cpp',
  'slots/disks_test.cpp',
  'slots/export_test.cpp',
  'slots/incremental_test.cpp',
  'slots/machines_test.cpp',
  'slots/playthrough_test.cpp',
  'slots/rules_test.cpp',
  'slots/salvage_test.cpp',
  'slots/sharing_test.cpp',
  'slots/slots_test.cpp',
  'slots/spare_test.cpp',
  'slots/sync_model_test.cpp',
  'stream/calls_test.cpp',
  'stream/delta_test.cpp',
  'stream/validate_test.cpp',
  'stream/view_test.cpp',
  'stream/writer_test.cpp',
  'time/timer_test.cpp',
)
if has_json
  test_sources += files('backend/json_structs_test.cpp', 'backend/json_test.cpp', 'backend/layout_test.cpp', 'backend/typed_text_test.cpp', 'merge/comments_test.cpp', 'merge/markers_test.cpp')
endif
if cpp.has_header('glm/glm.hpp')
  test_sources += files('reflect/glm_test.cpp')
endif
if is_windows
  test_sources += files('platform/windows_test.cpp')
elif not is_wasm
  test_sources += files('content/posix_test.cpp', 'platform/posix_test.cpp', 'slots/posix_test.cpp')
endif

add_on = build_target(
  'add_on',
  'reflect/add_on.cpp',
  target_type: is_wasm ? 'static_library' : 'shared_library',
  cpp_args: '-DADD_ON_BUILDING',
  dependencies: cairn_dep,
  gnu_symbol_visibility: 'hidden',
  override_options: test_options,
)

# One program, since each costs seconds to start under Wine.
library_tests = executable(
  'library_tests',
  test_sources,
  include_directories: '../base',
  cpp_args: test_arguments,
  dependencies: [cairn_dep, doctest],
  link_with: [add_on, fuzz_targets, support],
  cpp_pch: 'support/precompiled.hpp',
  override_options: test_options,
)
# The tests with large inputs share no data between threads, and take minutes under ThreadSanitizer or QEMU.
is_slow = get_option('b_sanitize') == 'thread' or (meson.is_cross_build() and not is_windows)
test('library', library_tests, args: is_slow ? ['--test-suite-exclude=large'] : [], timeout: 900, priority: 1)

# A program of its own, as it replaces the heap. On Windows that would not reach into the C++ library's DLL.
if get_option('cpp_eh') != 'none' and not is_windows
  allocation_tests = executable(
    'allocation_tests',
    files('memory/allocation_test.cpp', 'memory/failing_heap.cpp'),
    cpp_args: test_arguments + (get_option('b_sanitize') == 'none' ? [] : ['-DHAS_SANITIZER']),
    dependencies: [cairn_dep, doctest],
    link_with: support,
    override_options: test_options,
  )
  # Its thousands of syncs take minutes on a disk that a compiler is writing to.
  in_memory = import('fs').is_dir('/dev/shm') and not is_wasm ? {'TMPDIR': '/dev/shm'} : {}
  test('allocation', allocation_tests, env: in_memory, timeout: 900)
endif

python_tests = ['-B', '-m', 'unittest', 'discover', '-s']
if not meson.is_cross_build()
  has_all_features = is_variable('cairn_command') and has_json and libzip.found()
  test(
    'project',
    python,
    args: python_tests + [meson.current_source_dir() / 'project'],
    env: {
      'CAIRN_COMPILER': cpp.cmd_array()[-1],
      'CAIRN_COMMAND': has_all_features ? cairn_command.full_path() : '',
      'PKG_CONFIG_PATH': meson.project_build_root() / 'meson-uninstalled',
    },
    depends: [cairn_library] + programs,
    suite: 'project',
    timeout: 900,
  )
endif

if get_option('python') != 'none'
  subdir('python')
endif

if is_variable('cairn_command')
  delta_tool = executable('delta_tool', 'stream/delta_tool.cpp', dependencies: cairn_dep, override_options: test_options)
  programs += delta_tool
endif

if is_variable('cairn_command') and meson.can_run_host_binaries()
  test(
    'command',
    python,
    args: python_tests + [meson.current_source_dir() / 'cli'],
    env: {
      'CAIRN_WRAPPER': meson.get_external_property('wrapper', ''),
      'CAIRN_COMMAND': cairn_command.full_path(),
      'CAIRN_DELTA_TOOL': delta_tool.full_path(),
      'CAIRN_GAME': cellar.full_path(),
      'CAIRN_HAS_JSON': has_json ? '1' : '0',
      'CAIRN_HAS_ZIP': libzip.found() ? '1' : '0',
    },
    depends: [cairn_command, delta_tool, cellar, game_data, game_defaults],
    timeout: 900,
  )
endif
