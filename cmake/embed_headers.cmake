# cmake -DROOT=folder -DHEADERS=files -DOUTPUT=file.cpp -P embed_headers.cmake
# Writes the definitions that lib/runner/shipped_headers.hpp declares.
set(archive "")
foreach(header IN LISTS HEADERS)
  file(RELATIVE_PATH name ${ROOT} ${header})
  file(READ ${header} text)
  string(APPEND archive "\"${name}\\0\" R\"header(${text})header\" \"\\0\"\n")
endforeach()
string(SHA1 digest "${archive}")

file(WRITE ${OUTPUT} "#include \"tilingcalc/runner/shipped_headers.hpp\"
const char tilingcalc::kShippedHeadersDigest[] = \"${digest}\";
const char tilingcalc::kShippedHeaders[] =\n${archive};\n")
