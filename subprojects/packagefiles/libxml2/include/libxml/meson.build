version = configuration_data(
  {'VERSION': meson.project_version(), 'LIBXML_VERSION_NUMBER': 21503, 'LIBXML_VERSION_EXTRA': '', 'MODULE_EXTENSION': ''},
)
version.set10('WITH_PUSH', true)
version.set10('WITH_ISO8859X', true)
version.set10('WITH_ICONV', iconv.found())
version.set10('WITH_THREADS', has_threads)

unused = 'C14N CATALOG DEBUG HTML HTTP ICU MODULES OUTPUT PATTERN READER REGEXPS RELAXNG SAX1 SCHEMAS SCHEMATRON'
unused += ' THREAD_ALLOC VALID WRITER XINCLUDE XPATH XPTR ZLIB'
foreach part : unused.split()
  version.set10('WITH_' + part, false)
endforeach
configure_file(input: 'xmlversion.h.in', output: 'xmlversion.h', configuration: version)
