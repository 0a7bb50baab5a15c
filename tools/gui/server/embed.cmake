# Writes OUTPUT, a source file that holds the text files listed in ASSETS,
# each under its path in the folder WEB.
set(entries "")
foreach(path IN LISTS ASSETS)
  cmake_path(RELATIVE_PATH path BASE_DIRECTORY "${WEB}"
             OUTPUT_VARIABLE name)
  file(READ "${path}" text)
  string(APPEND entries "      {\"/${name}\", R\"asset(${text})asset\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"tools/gui/server/assets.h\"

const std::map<std::string_view, std::string_view>& qubic::gui::Assets() {
  static const std::map<std::string_view, std::string_view> kAssets = {
${entries}  };
  return kAssets;
}
")
