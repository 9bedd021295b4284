#include "core/edit/draft.h"

#include "core/model/input_error.h"
#include "core/model/limits.h"
#include "core/model/syntax/lexer.h"

#include <algorithm>
#include <ranges>

namespace pathfront::inline edit {

const SyntaxTree::Entry& Draft::entry(ElementId id) const {
    const SyntaxTree::Entry* found = tree_->find(id);
    if (found == nullptr) {
        throw InputError("that is no longer in the model");
    }
    return *found;
}

void Draft::apply(Batch edits) {
    const std::string& text = tree_->text();
    std::erase_if(edits,
                  [&](const TextEdit& e) { return text.compare(e.replaced.begin, e.replaced.size(), e.text) == 0; });
    if (edits.empty()) {
        return;
    }
    std::ranges::stable_sort(edits, {}, [](const TextEdit& e) { return std::pair(e.replaced.begin, e.replaced.end); });

    Batch inverse;
    TextEdit covering{{edits.front().replaced.begin, edits.front().replaced.begin}};
    for (const TextEdit& edit : edits) {
        covering.text.append(text, covering.replaced.end, edit.replaced.begin - covering.replaced.end);
        const auto begin = static_cast<std::uint32_t>(covering.replaced.begin + covering.text.size());
        inverse.push_back({{begin, begin + static_cast<std::uint32_t>(edit.text.size())},
                           text.substr(edit.replaced.begin, edit.replaced.size())});
        covering.text += edit.text;
        covering.replaced.end = edit.replaced.end;
    }
    if (text.size() - covering.replaced.size() + covering.text.size() > limits::kFileBytes) {
        throw InputError("a model may take at most " + std::to_string(limits::kFileBytes >> 20U) + " MiB");
    }
    // Each edit copies the text, so for many it is cheaper to reparse all between the first and the last.
    constexpr std::size_t kFewEdits = 8;
    if (edits.size() > kFewEdits) {
        edits = {std::move(covering)};
    }
    for (const TextEdit& edit : std::views::reverse(edits)) {
        tree_ = std::make_shared<SyntaxTree>(tree_->edited(edit));
    }
    if (hasTooManyWords(tree_->text())) {
        throw InputError("a model may have at most " + std::to_string(limits::kWords) + " words and numbers");
    }
    inverses_.push_back(std::move(inverse));
}

TextEdit editBetween(std::string_view before, std::string_view after) {
    const auto prefix = static_cast<std::uint32_t>(std::ranges::mismatch(before, after).in1 - before.begin());
    before.remove_prefix(prefix);
    after.remove_prefix(prefix);
    const auto suffix =
        std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first - before.rbegin();
    before.remove_suffix(suffix);
    after.remove_suffix(suffix);
    return {{prefix, prefix + static_cast<std::uint32_t>(before.size())}, std::string(after)};
}

std::string_view lineEndOf(std::string_view text) {
    const std::size_t first = text.find_first_of("\r\n");
    return first == std::string_view::npos || text[first] == '\n' ? "\n"
           : text.substr(first, 2) == "\r\n"                      ? "\r\n"
                                                                  : "\r";
}

} // namespace pathfront::inline edit
