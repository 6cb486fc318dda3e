hlofuzz_library(generators DEPS hlofuzz_hlo hlofuzz_reference SOURCES policy.cc)
foreach(folder IN ITEMS graphs mutation programs ${HLOFUZZ_COMPONENTS})
  hlofuzz_add_folder(hlofuzz_generators ${folder})
endforeach()
