# For scripts/check-targets. Told the real system, CMake would look for its SDK.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_C_COMPILER "$ENV{TARGET_CC}")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
