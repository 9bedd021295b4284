# Lowest layer first. Nothing here links Qt's GUI modules.
pathfront_library(model PRIVATE Qt6::Core fmt::fmt nlohmann_json::nlohmann_json)
pathfront_library(engine PUBLIC pathfront_model PRIVATE Qt6::Core fmt::fmt)
pathfront_library(helper PUBLIC Qt6::Core PRIVATE Threads::Threads)
pathfront_library(analysis PUBLIC pathfront_engine PRIVATE pathfront_helper fmt::fmt Threads::Threads)
pathfront_library(edit PUBLIC pathfront_analysis PRIVATE fmt::fmt)
pathfront_library(search PUBLIC Threads::Threads)
pathfront_library(explore PUBLIC pathfront_analysis pathfront_search)
pathfront_library(generate PUBLIC pathfront_explore Qt6::Core PRIVATE fmt::fmt)
pathfront_library(io PUBLIC pathfront_generate Qt6::Core PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
pathfront_library(study PUBLIC pathfront_io PRIVATE fmt::fmt nlohmann_json::nlohmann_json Boost::headers)
pathfront_library(system PUBLIC pathfront_io
    PRIVATE fmt::fmt nlohmann_json::nlohmann_json simdjson::simdjson ${CSV_LIBRARY})
pathfront_library(formats PUBLIC pathfront_io pathfront_edit
    PRIVATE pathfront_helper fmt::fmt nlohmann_json::nlohmann_json ${CSV_LIBRARY})
pathfront_embed_templates(formats)
