# ../CMakeLists.txt reads the lists of this file and of cli/meson.build, so each is a plain `NAME = files(...)`.
sources = files(
  'core/buffer.cpp',
  'core/byte_stream.cpp',
  'core/endian.cpp',
  'core/error.cpp',
  'core/hex.cpp',
  'core/nearest_name.cpp',
  'core/number_text.cpp',
  'core/options.cpp',
  'core/path_scanner.cpp',
  'core/record_path.cpp',
  'core/scratch_memory.cpp',
  'core/text.cpp',
  'core/type_key.cpp',
  'core/unicode.cpp',
  'platform/file_name.cpp',
  'platform/files.cpp',
  'platform/parallel.cpp',
  'platform/random_access.cpp',
  'platform/replace_file.cpp',
  'platform/temporary.cpp',
  'stream/block.cpp',
  'stream/classic_export.cpp',
  'stream/classic_import.cpp',
  'stream/columns/array_builder.cpp',
  'stream/columns/arrays.cpp',
  'stream/columns/cells.cpp',
  'stream/columns/choice.cpp',
  'stream/columns/codes.cpp',
  'stream/columns/dictionary.cpp',
  'stream/columns/fixed.cpp',
  'stream/columns/landmarks.cpp',
  'stream/columns/layout.cpp',
  'stream/columns/lists.cpp',
  'stream/columns/nulls.cpp',
  'stream/columns/packer.cpp',
  'stream/columns/partial_columns.cpp',
  'stream/columns/records.cpp',
  'stream/columns/sized.cpp',
  'stream/columns/string_table.cpp',
  'stream/columns/table.cpp',
  'stream/columns/union.cpp',
  'stream/columns/unpacker.cpp',
  'stream/columns/visitor.cpp',
  'stream/comment_keys.cpp',
  'stream/conversions.cpp',
  'stream/delta/alignment.cpp',
  'stream/delta/apply_delta.cpp',
  'stream/delta/differ.cpp',
  'stream/delta/make_delta.cpp',
  'stream/delta/pairing.cpp',
  'stream/delta/rows.cpp',
  'stream/delta/run_differ.cpp',
  'stream/delta/script_reader.cpp',
  'stream/delta/script_writer.cpp',
  'stream/digest.cpp',
  'stream/extent.cpp',
  'stream/format.cpp',
  'stream/open_record.cpp',
  'stream/output.cpp',
  'stream/reader.cpp',
  'stream/references.cpp',
  'stream/salvage/partial_stream.cpp',
  'stream/salvage/salvage_writer.cpp',
  'stream/salvage/stream_salvager.cpp',
  'stream/scalar.cpp',
  'stream/stand_ins.cpp',
  'stream/text_origin.cpp',
  'stream/ticks.cpp',
  'stream/time_text.cpp',
  'stream/types.cpp',
  'stream/usage.cpp',
  'stream/validate.cpp',
  'stream/value_class.cpp',
  'stream/view.cpp',
  'stream/writer.cpp',
  'schema/check_structs.cpp',
  'schema/checker.cpp',
  'schema/collections.cpp',
  'schema/compare.cpp',
  'schema/conform.cpp',
  'schema/cursor.cpp',
  'schema/identity.cpp',
  'schema/inference.cpp',
  'schema/key.cpp',
  'schema/model.cpp',
  'schema/names.cpp',
  'schema/numbers.cpp',
  'schema/reading_rules.cpp',
  'schema/rule_set.cpp',
  'schema/schema_reader.cpp',
  'schema/shape.cpp',
  'schema/shared_table.cpp',
  'schema/soundness.cpp',
  'schema/type_parser.cpp',
  'schema/typed_values.cpp',
  'document/children.cpp',
  'document/data_lists.cpp',
  'document/node.cpp',
  'document/node_paths.cpp',
  'document/node_writer.cpp',
  'document/notes.cpp',
  'document/record_ref.cpp',
  'document/search.cpp',
  'document/selector.cpp',
  'document/source.cpp',
  'diff/alignment.cpp',
  'diff/diff.cpp',
  'diff/elements.cpp',
  'diff/equality.cpp',
  'diff/excerpt.cpp',
  'diff/grid.cpp',
  'diff/hunks.cpp',
  'diff/labelling.cpp',
  'diff/labels.cpp',
  'diff/likeness.cpp',
  'diff/record_matching.cpp',
  'diff/repeated_ids.cpp',
  'diff/resize.cpp',
  'diff/rule_checks.cpp',
  'diff/subsequence.cpp',
  'diff/unlabelled.cpp',
  'merge/check.cpp',
  'merge/comment_lines.cpp',
  'merge/comments.cpp',
  'merge/conflicts.cpp',
  'merge/diff3.cpp',
  'merge/grid_merge.cpp',
  'merge/identities.cpp',
  'merge/keyed_merge.cpp',
  'merge/lookalikes.cpp',
  'merge/merge.cpp',
  'merge/merger.cpp',
  'merge/moves.cpp',
  'merge/remedy.cpp',
  'merge/result.cpp',
  'merge/shared_objects.cpp',
  'patch/arithmetic.cpp',
  'patch/children_checks.cpp',
  'patch/children_patcher.cpp',
  'patch/composition.cpp',
  'patch/conditions.cpp',
  'patch/grid_cells.cpp',
  'patch/grid_patch.cpp',
  'patch/inheritance.cpp',
  'patch/instructions.cpp',
  'patch/make_patch.cpp',
  'patch/patcher.cpp',
  'patch/siblings.cpp',
  'patch/slips.cpp',
  'reflect/blocks.cpp',
  'reflect/catalogue.cpp',
  'reflect/classes.cpp',
  'reflect/column_readers.cpp',
  'reflect/column_writers.cpp',
  'reflect/decoder.cpp',
  'reflect/document_reader.cpp',
  'reflect/elements.cpp',
  'reflect/encoder.cpp',
  'reflect/fixed_order.cpp',
  'reflect/json_values.cpp',
  'reflect/leftovers.cpp',
  'reflect/links.cpp',
  'reflect/match.cpp',
  'reflect/migrate.cpp',
  'reflect/named_enums.cpp',
  'reflect/path_tree.cpp',
  'reflect/postponed.cpp',
  'reflect/random_engines.cpp',
  'reflect/reporter.cpp',
  'reflect/root.cpp',
  'reflect/schema_writer.cpp',
  'reflect/shared_reading.cpp',
  'reflect/shared_writing.cpp',
  'reflect/standard_adapters.cpp',
  'reflect/survey.cpp',
  'reflect/targets.cpp',
  'reflect/times.cpp',
  'reflect/type_names.cpp',
  'reflect/unknown_object.cpp',
  'backend/binary/binary_backend.cpp',
  'backend/binary/binary_salvage.cpp',
  'backend/binary/bit_packing.cpp',
  'backend/binary/deflate_estimate.cpp',
  'backend/binary/entropy.cpp',
  'backend/binary/file_choice.cpp',
  'backend/binary/frame.cpp',
  'backend/binary/frame_reader.cpp',
  'backend/binary/frame_writer.cpp',
  'backend/binary/gzip_reader.cpp',
  'backend/binary/gzip_writer.cpp',
  'backend/binary/huffman_block.cpp',
  'backend/binary/intact_members.cpp',
  'backend/binary/packed_reader.cpp',
  'backend/binary/packed_writer.cpp',
  'backend/binary/part_builder.cpp',
  'backend/binary/part_format.cpp',
  'backend/binary/part_reader.cpp',
  'backend/binary/partition.cpp',
  'backend/binary/plane_choice.cpp',
  'backend/binary/raw_stream.cpp',
  'backend/binary/run_filter.cpp',
  'backend/binary/run_unfilter.cpp',
  'backend/comment_collector.cpp',
  'backend/csv/cell_reader.cpp',
  'backend/csv/cell_text.cpp',
  'backend/csv/columns.cpp',
  'backend/csv/csv_merge.cpp',
  'backend/csv/csv_reader.cpp',
  'backend/csv/csv_writer.cpp',
  'backend/csv/digests.cpp',
  'backend/csv/earlier_rows.cpp',
  'backend/csv/exported.cpp',
  'backend/csv/fields.cpp',
  'backend/csv/header_row.cpp',
  'backend/csv/headers.cpp',
  'backend/csv/is_table.cpp',
  'backend/csv/keys.cpp',
  'backend/csv/mangling.cpp',
  'backend/csv/merge_plan.cpp',
  'backend/csv/row_check.cpp',
  'backend/csv/row_matching.cpp',
  'backend/csv/row_reader.cpp',
  'backend/csv/sheet.cpp',
  'backend/csv/splitter.cpp',
  'backend/csv/table.cpp',
  'backend/csv/table_place.cpp',
  'backend/csv/table_writer.cpp',
  'backend/encoding.cpp',
  'backend/json/json_conflicts.cpp',
  'backend/json/json_input.cpp',
  'backend/json/json_layout.cpp',
  'backend/json/json_lines.cpp',
  'backend/json/json_reader.cpp',
  'backend/json/json_records.cpp',
  'backend/json/json_schema.cpp',
  'backend/json/json_spelling.cpp',
  'backend/json/json_text.cpp',
  'backend/json/json_writer.cpp',
  'backend/line_finder.cpp',
  'backend/text_digest.cpp',
  'backend/text_input.cpp',
  'backend/xml/xml_library.cpp',
  'backend/xml/xml_lines.cpp',
  'backend/xml/xml_markup.cpp',
  'backend/xml/xml_nesting.cpp',
  'backend/xml/xml_parser.cpp',
  'backend/xml/xml_reader.cpp',
  'backend/xml/xml_root.cpp',
  'backend/xml/xml_salvage.cpp',
  'backend/xml/xml_slips.cpp',
  'backend/xml/xml_tag.cpp',
  'backend/xml/xml_text.cpp',
  'backend/xml/xml_writer.cpp',
  'backend/layout/decoded_text.cpp',
  'backend/layout/json_syntax.cpp',
  'backend/layout/keep_layout.cpp',
  'backend/layout/outline.cpp',
  'backend/layout/pairing.cpp',
  'backend/layout/plan.cpp',
  'backend/layout/rewriter.cpp',
  'backend/layout/spacing.cpp',
  'backend/layout/text_builder.cpp',
  'backend/layout/xml_syntax.cpp',
  'io/census.cpp',
  'io/check.cpp',
  'io/document.cpp',
  'io/file_names.cpp',
  'io/file_pattern.cpp',
  'io/guard.cpp',
  'io/lines.cpp',
  'io/project.cpp',
  'io/project_excerpt.cpp',
  'io/project_file.cpp',
  'io/read.cpp',
  'io/salvage.cpp',
  'io/save.cpp',
  'io/save_over.cpp',
  'io/write.cpp',
  'config/config.cpp',
  'config/config_file.cpp',
  'config/document.cpp',
  'config/editor.cpp',
  'config/name.cpp',
  'config/option_text.cpp',
  'config/overrides.cpp',
  'config/quoting.cpp',
  'config/setting.cpp',
  'config/settings.cpp',
  'config/settings_files.cpp',
  'content/addons/addon_manifest.cpp',
  'content/addons/addon_version.cpp',
  'content/addons/find_addons.cpp',
  'content/addons/load_order.cpp',
  'content/addons/manifest_table.cpp',
  'content/archive.cpp',
  'content/archive_top.cpp',
  'content/checked_decoding.cpp',
  'content/checks/check_content.cpp',
  'content/checks/check_files.cpp',
  'content/checks/joint_check.cpp',
  'content/checks/projects.cpp',
  'content/content.cpp',
  'content/data_name.cpp',
  'content/entry_names.cpp',
  'content/folders.cpp',
  'content/index.cpp',
  'content/library.cpp',
  'content/loading.cpp',
  'content/lookup.cpp',
  'content/mount.cpp',
  'content/packages/build.cpp',
  'content/packages/bundle.cpp',
  'content/packages/bundler.cpp',
  'content/packages/package.cpp',
  'content/packages/source_check.cpp',
  'content/packages/sources.cpp',
  'content/path.cpp',
  'content/patch_files.cpp',
  'content/probe.cpp',
  'content/resolution.cpp',
  'content/slot_root.cpp',
  'content/tracing.cpp',
  'content/useless_files.cpp',
  'content/walk.cpp',
  'content/watcher.cpp',
  'slots/addon_difference.cpp',
  'slots/background_saver.cpp',
  'slots/contents.cpp',
  'slots/exported_slot.cpp',
  'slots/loading/listing.cpp',
  'slots/loading/loaded_version.cpp',
  'slots/loading/loading.cpp',
  'slots/loading/reading.cpp',
  'slots/loading/salvage.cpp',
  'slots/moving/finish_moves.cpp',
  'slots/moving/moves.cpp',
  'slots/moving/relocation.cpp',
  'slots/moving/renaming.cpp',
  'slots/saving/ancestors.cpp',
  'slots/saving/chain.cpp',
  'slots/saving/commit.cpp',
  'slots/saving/file_batch.cpp',
  'slots/saving/lock.cpp',
  'slots/saving/pruning.cpp',
  'slots/saving/save_time.cpp',
  'slots/saving/saving.cpp',
  'slots/saving/spares.cpp',
  'slots/saving/staging.cpp',
  'slots/slot_id.cpp',
  'slots/slots.cpp',
  'slots/versions/catalog.cpp',
  'slots/versions/damage_marks.cpp',
  'slots/versions/history.cpp',
  'slots/versions/lineage.cpp',
  'slots/versions/manifest.cpp',
  'slots/versions/memory.cpp',
  'slots/versions/play.cpp',
  'slots/versions/rules.cpp',
  'slots/versions/version.cpp',
  'slots/versions/version_folder.cpp',
  'slots/versions/work_name.cpp',
  'time/timer.cpp',
)
libdeflate_sources = files('stream/checksum_libdeflate.cpp', 'stream/deflate/deflate_libdeflate.cpp')
no_libdeflate_sources = files('stream/checksum_zlib.cpp', 'stream/deflate/deflate_zlib.cpp')
json_sources = files('backend/json/json_parser_rapidjson.cpp')
no_json_sources = files('backend/json/json_parser_missing.cpp')
zip_sources = files('content/zip_libzip.cpp', 'content/zip_writer_libzip.cpp')
no_zip_sources = files('content/zip_missing.cpp')
windows_sources = files(
  'platform/windows/entries.cpp',
  'platform/windows/file_system.cpp',
  'platform/windows/folders.cpp',
  'platform/windows/links.cpp',
  'platform/windows/system.cpp',
  'platform/windows/win32.cpp',
)
windows_console_sources = files('platform/windows/console.cpp')
posix_sources = files('platform/posix/file_system.cpp', 'platform/posix/system.cpp')
posix_console_sources = files('platform/posix/console.cpp')
macos_sources = files('platform/posix/macos.cpp')
xdg_sources = files('platform/posix/xattr.cpp', 'platform/posix/xdg.cpp')

private_arguments = ['-DCAIRN_BUILDING', '-DCAIRN_VERSION="@0@"'.format(meson.project_version())]
is_shared = get_option('default_library') == 'shared'
if is_windows and get_option('default_library') == 'both'
  error('A DLL is compiled in another way than a static library. Set default_library to static or to shared.')
endif

# For every file that includes Cairn. install/cairn-libraries.cmake has the same options.
public_arguments = is_shared ? ['-DCAIRN_SHARED'] : []
if cpp.get_id() == 'msvc'
  public_arguments += '-Zc:preprocessor'
endif
if is_msvc
  public_arguments += ['-utf-8', '-bigobj']
elif is_windows and cpp.get_id() == 'gcc'
  public_arguments += '-Wa,-mbig-obj'
endif

# These let a game's linker drop what it doesn't call. MinGW would take minutes to link so many sections.
if is_msvc
  private_arguments += ['/Gy', '/Gw']
elif not is_windows
  private_arguments += ['-ffunction-sections', '-fdata-sections']
endif

zlib = dependency('zlib', include_type: 'system')
libxml2 = dependency('libxml-2.0', include_type: 'system')
utf8proc = dependency('libutf8proc', include_type: 'system')
# Threads would tie a web game to shared memory. A build that gives -pthread itself gets them.
threads = is_wasm ? declare_dependency() : dependency('threads')
libdeflate = dependency('libdeflate', required: get_option('libdeflate'), include_type: 'system')
libzip = dependency('libzip', version: '>=1.7', required: get_option('zip'), include_type: 'system')
linked = [zlib, libxml2, utf8proc, threads, libdeflate, libzip]
system_libraries = is_windows ? ['advapi32', 'ole32', 'shell32', 'uuid'] : []
foreach name : system_libraries
  linked += cpp.find_library(name)
endforeach

header_only = []
if prefers_wraps or not cpp.has_header('boost/endian/conversion.hpp')
  header_only += dependency('boost-endian', include_type: 'system')
endif

if prefers_wraps or not cpp.has_header('xxhash.h')
  header_only += dependency('xxhash-headers', include_type: 'system')
endif

# Not every system gives RapidJSON a file for pkg-config or CMake.
has_json = get_option('json').allowed() and not prefers_wraps and cpp.has_header('rapidjson/reader.h')
if not has_json
  rapidjson = dependency('RapidJSON', required: get_option('json'), include_type: 'system')
  has_json = rapidjson.found()
  header_only += rapidjson
endif

if not cpp.links(
  '#include <charconv>\nint main() { double d; const char* t = "1"; std::from_chars(t, t + 1, d); }',
  args: is_msvc ? '/std:c++20' : '-std=c++20',
  name: 'std::from_chars for floating point',
)
  if prefers_wraps or not cpp.has_header('fast_float/fast_float.h')
    header_only += dependency('fast_float', include_type: 'system')
  endif
  private_arguments += '-DCAIRN_USE_FAST_FLOAT'
endif

sources += libdeflate.found() ? libdeflate_sources : no_libdeflate_sources
sources += has_json ? json_sources : no_json_sources
sources += libzip.found() ? zip_sources : no_zip_sources
if is_windows
  sources += windows_sources
  console = declare_dependency(sources: windows_console_sources, dependencies: cpp.find_library('shlwapi'))
else
  sources += posix_sources + (host_machine.system() == 'darwin' ? macos_sources : xdg_sources)
  console = declare_dependency(sources: posix_console_sources)
endif

public_headers = include_directories('../include')
private_headers = include_directories('.')

# MSVC has another standard library for Debug, so that Cairn has another name, and both can be installed.
runtime = is_msvc ? get_option('b_vscrt') : ''
has_debug_runtime = runtime in ['mdd', 'mtd'] or (runtime.endswith('from_buildtype') and get_option('buildtype') == 'debug')
library_name = has_debug_runtime ? 'cairnd' : 'cairn'

cairn_library = library(
  library_name,
  sources,
  include_directories: [public_headers, private_headers],
  cpp_args: private_arguments + public_arguments,
  dependencies: linked + header_only,
  cpp_pch: 'core/precompiled.hpp',
  gnu_symbol_visibility: 'inlineshidden',
  override_options: language,
  version: meson.project_version(),
  install: is_installed,
)
cairn_dep = declare_dependency(
  link_with: cairn_library,
  include_directories: public_headers,
  compile_args: public_arguments,
  dependencies: threads,
)
meson.override_dependency('cairn', cairn_dep)

subdir('cli')
if get_option('python') != 'none'
  subdir('python')
endif

if is_installed
  subdir('install')
endif
