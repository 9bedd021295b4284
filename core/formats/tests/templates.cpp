#include "core/formats/tests/templates.h"

#include "core/formats/tests/text.h"

#include <map>

namespace pathfront::inline formats::exporting {

std::string_view templateText(std::string_view name) {
    static const std::map<std::string_view, std::string_view> templates = {
#include "templates.inc"
    };
    return templates.at(name);
}

ExportedFile fromTemplate(std::string_view name, const std::string& stem,
                          std::vector<std::pair<std::string_view, std::string>> values) {
    constexpr std::string_view kStem = "STEM";
    values.emplace_back("stem", stem);
    return {name.starts_with(kStem) ? stem + std::string(name.substr(kStem.size())) : std::string(name),
            filled(templateText(name), values), name.starts_with("STEM_adapter.") || name.starts_with("STEMAdapter.")};
}

} // namespace pathfront::inline formats::exporting
