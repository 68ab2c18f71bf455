# Bytes in and out: sources, encodings, the one reader and writer of tables, JSON, NumPy, pickle and safetensors.
add_folder(USES wordlaws::core ICU::uc Boost::iostreams PkgConfig::ZSTD PkgConfig::LZMA nlohmann_json::nlohmann_json
           SIMD scan.cpp)
