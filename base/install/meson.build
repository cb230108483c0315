# The headers, the file for pkg-config and the CMake package.
install_subdir('../../include/cairn', install_dir: get_option('includedir'))
import('pkgconfig').generate(
  cairn_library,
  description: 'Saves, game data and settings for games',
  extra_cflags: public_arguments,
)

# A library from a wrap is inside the static libcairn, and only what that needs in its turn is left to find.
has_own_libxml2 = libxml2.type_name() == 'internal'
needs = {
  'LibXml2': not has_own_libxml2,
  'Iconv': has_own_libxml2 and libxml2.get_variable(internal: 'has_iconv', default_value: 'false') == 'true',
  'utf8proc': utf8proc.type_name() != 'internal',
  'deflate': libdeflate.found() and libdeflate.type_name() != 'internal',
  'zip': libzip.found() and libzip.type_name() != 'internal',
  'ZLIB': zlib.type_name() != 'internal',
}
needed = is_wasm ? [] : ['Threads']
foreach name, is_needed : needs
  if is_needed and get_option('default_library') == 'static'
    needed += name
  endif
endforeach
if has_own_libxml2 and is_windows
  system_libraries += 'bcrypt'
endif

fs = import('fs')
# As the Release build names them.
library_file = fs.name(cairn_library.full_path()).replace(library_name, 'cairn')
dll_file = ''
if is_windows and is_shared
  dll_file = library_file
  library_file = is_msvc ? 'cairn.lib' : 'libcairn.dll.a'
endif

to_prefix = '../..'
foreach part : get_option('libdir').split('/')
  to_prefix += '/..'
endforeach
install_data('cairn-libraries.cmake', 'cairn-package.cmake', install_dir: get_option('libdir') / 'cmake/cairn')
foreach name : ['cairn-config.cmake', 'cairn-config-version.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    configuration: {
      'VERSION': meson.project_version(),
      'POINTER_BYTES': cpp.sizeof('void*'),
      'TO_PREFIX': fs.is_absolute(get_option('libdir')) ? get_option('prefix') : to_prefix,
      'INCLUDEDIR': get_option('includedir'),
      'BINDIR': get_option('bindir'),
      'LIBRARY': library_file,
      'DLL': dll_file,
      'COMMAND': is_variable('cairn_command') ? fs.name(cairn_command.full_path()) : '',
      'NEEDED': ';'.join(needed),
      'SYSTEM_LIBRARIES': is_shared ? '' : ' '.join(system_libraries),
      'DEFINITIONS': is_shared ? 'CAIRN_SHARED' : '',
    },
    format: 'cmake@',
    install_dir: get_option('libdir') / 'cmake/cairn',
  )
endforeach
