#include "core/edit/fresh_names.h"

#include "core/edit/lines.h"

namespace pathfront::inline edit {

FreshNames::FreshNames(const SyntaxTree& tree, DeclarationKind kind) {
    for (const auto& entry : tree.entries()) {
        if (shareNames(entry->kind, kind)) {
            taken_.insert(entry->name.text);
        }
    }
}

std::string FreshNames::take(std::string_view wanted) {
    const std::string stem(wanted.substr(0, wanted.find_last_not_of("0123456789") + 1));
    int& number = lastNumber_.try_emplace(stem, 1).first->second;
    std::string name(wanted);
    while (!taken_.insert(name).second) {
        name = stem + std::to_string(++number);
    }
    return name;
}

} // namespace pathfront::inline edit
