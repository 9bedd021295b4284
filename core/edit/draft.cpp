#include "core/edit/draft.h"

#include "core/model/input_error.h"
#include "core/model/limits.h"
#include "core/model/syntax/lexer.h"

#include <algorithm>
#include <ranges>

namespace pathfront::inline edit {

namespace {

void sortEdits(Draft::Batch& edits) {
    std::ranges::stable_sort(edits, {}, [](const TextEdit& e) { return std::pair(e.replaced.begin, e.replaced.end); });
}

} // namespace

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
    sortEdits(edits);
    Batch inverse;
    std::uint32_t shift = 0; // wraps around where the text shrinks
    for (const TextEdit& edit : edits) {
        const auto size = static_cast<std::uint32_t>(edit.text.size());
        inverse.push_back({Span{0, size}.shifted(edit.replaced.begin + shift),
                           text.substr(edit.replaced.begin, edit.replaced.size())});
        shift += size - edit.replaced.size();
    }
    TextEdit covering = joinedEdit(text, edits);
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

TextEdit joinedEdit(std::string_view text, Draft::Batch edits) {
    sortEdits(edits);
    TextEdit joined{{edits.front().replaced.begin, edits.front().replaced.begin}};
    for (const TextEdit& edit : edits) {
        joined.text.append(text, joined.replaced.end, edit.replaced.begin - joined.replaced.end).append(edit.text);
        joined.replaced.end = edit.replaced.end;
    }
    return joined;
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
