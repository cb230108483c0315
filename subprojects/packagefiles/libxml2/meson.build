# The push parser of libxml2, which is all that Cairn uses. Its own build insists on iconv, and installs its programs.
project('libxml2', 'c', version: '2.15.3', license: 'MIT', default_options: ['warning_level=0'])

cc = meson.get_compiler('c')
is_windows = host_machine.system() == 'windows'
has_threads = host_machine.system() != 'emscripten'

# Without iconv it still reads UTF-8, UTF-16 and ISO 8859.
iconv = dependency('iconv', required: false)
linked = [iconv]
if is_windows
  linked += cc.find_library('bcrypt')
elif has_threads
  linked += dependency('threads')
endif

settings = configuration_data()
settings.set10('HAVE_DECL_GETENTROPY', cc.has_header_symbol('sys/random.h', 'getentropy'))
configure_file(output: 'config.h', configuration: settings)
subdir('include/libxml')

sources = files(
  'SAX2.c',
  'buf.c',
  'chvalid.c',
  'dict.c',
  'encoding.c',
  'entities.c',
  'error.c',
  'globals.c',
  'hash.c',
  'list.c',
  'parser.c',
  'parserInternals.c',
  'threads.c',
  'tree.c',
  'uri.c',
  'valid.c',
  'xmlIO.c',
  'xmlmemory.c',
  'xmlstring.c',
)
library = static_library(
  'xml2',
  sources,
  c_args: '-DLIBXML_STATIC',
  include_directories: 'include',
  dependencies: linked,
  gnu_symbol_visibility: 'hidden',
  override_options: ['unity=off'],
)
meson.override_dependency(
  'libxml-2.0',
  declare_dependency(
    link_with: library,
    include_directories: 'include',
    compile_args: '-DLIBXML_STATIC',
    variables: {'has_iconv': iconv.found().to_string()},
  ),
)
