# Lowest layer first. Nothing here links Qt's GUI modules.
pathfront_library(model PRIVATE Qt6::Core fmt::fmt nlohmann_json::nlohmann_json)
pathfront_library(engine PUBLIC pathfront_model PRIVATE Qt6::Core fmt::fmt)
pathfront_library(graphviz PUBLIC Qt6::Core)
pathfront_library(analysis PUBLIC pathfront_engine)
pathfront_library(edit PUBLIC pathfront_analysis PRIVATE fmt::fmt)
pathfront_library(search PUBLIC Threads::Threads)
pathfront_library(generate PUBLIC pathfront_engine pathfront_analysis pathfront_search PRIVATE fmt::fmt)
pathfront_library(io PUBLIC pathfront_generate Qt6::Core PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
