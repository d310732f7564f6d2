# cmake -DHEADERS=files -DOUTPUT=file.cpp -P embed_headers.cmake
# Writes the definitions that lib/runner/shipped_headers.hpp declares.
set(archive "")
foreach(header IN LISTS HEADERS)
  # The name is the path under lib/, or the same path of a generated header.
  string(REGEX REPLACE "^.*/(cann/include/.*|core/[^/]*)$" "\\1" name ${header})
  file(READ ${header} text)
  string(APPEND archive "\"${name}\\0\" R\"header(${text})header\" \"\\0\"\n")
endforeach()
string(SHA1 digest "${archive}")

file(WRITE ${OUTPUT} "#include \"tilingcalc/runner/shipped_headers.hpp\"
const char tilingcalc::kShippedHeadersDigest[] = \"${digest}\";
const char tilingcalc::kShippedHeaders[] =\n${archive};\n")
