#include "core/edit/state_actions.h"

#include "core/edit/block_lines.h"
#include "core/edit/blocks.h"
#include "core/edit/declarations.h"
#include "core/edit/lines.h"
#include "core/model/input_error.h"

#include <algorithm>

namespace pathfront::inline edit {

std::vector<const SyntaxTree::Entry*> actionsAt(const SyntaxTree& tree, ElementId state, ActionMoment moment) {
    auto actions = actionsIn(tree, state);
    std::erase_if(actions, [&](const auto* action) { return (*action)->isExit != (moment == ActionMoment::Exit); });
    return actions;
}

std::string stateActionOf(const SyntaxTree& tree, ElementId state, ActionMoment moment) {
    std::vector<std::string> codes;
    for (const auto* action : actionsAt(tree, state, moment)) {
        // A broken one is shown in full, so that mending it loses nothing.
        const Token word = tokenAt((*action)->text, 0);
        const Token slash = tokenAt((*action)->text, word.span.end);
        const std::string_view code =
            trimmed((*action)->slice({(slash.is("/") ? slash : word).span.end, (*action)->code.end}));
        codes.push_back(withMargin(code, marginOf(tree, *action), ""));
    }
    const auto isBlock = [](const std::string& code) { return code.starts_with('{') && code.ends_with('}'); };
    std::string joined;
    if (codes.size() == 1 || std::ranges::none_of(codes, isBlock)) {
        for (const std::string& code : codes) {
            joined += (joined.empty() ? "" : joined.ends_with(';') ? " " : "; ") + code;
        }
        return joined;
    }
    const std::string indent = indentOf(tree);
    for (const std::string& code : codes) {
        const std::string_view inner = isBlock(code) ? std::string_view(code).substr(1, code.size() - 2) : code;
        joined += indent + std::string(trimmed(inner)) + "\n";
    }
    return "{\n" + joined + "}";
}

void setStateAction(Draft& draft, ElementId state, ActionMoment moment, std::string_view code) {
    requireClosedBlocks(draft.tree());
    code = trimmed(code);
    const std::string line = (moment == ActionMoment::Exit ? "exit / " : "entry / ") + std::string(code);
    if (!code.empty() && !commentAfter(parseOne(line)).empty()) {
        throw InputError("an action cannot end in a comment");
    }
    std::vector<ElementId> old;
    std::ranges::transform(actionsAt(draft.tree(), state, moment), std::back_inserter(old), &SyntaxTree::Entry::id);
    if (!code.empty() && old.empty()) {
        openBlock(draft, state);
        const auto entries = actionsAt(draft.tree(), state, ActionMoment::Entry);
        insertLines(draft, (entries.empty() ? draft.entry(state) : *entries.back()).span().end,
                    withMargin(line + "\n", "", marginInside(draft.tree(), state)));
    } else if (!code.empty()) {
        redeclare(draft, old.front(), withMargin(line, "", marginOf(draft.tree(), draft.entry(old.front()))));
        old.erase(old.begin());
    }
    // Last first, since lines without a name keep their ids by their place.
    for (; !old.empty(); old.pop_back()) {
        const SyntaxTree::Entry& action = draft.entry(old.back());
        if (const std::string_view comment = commentAfter(*action.declaration); comment.empty()) {
            remove(draft, {action.id});
        } else {
            const auto commentStart = static_cast<std::uint32_t>(comment.data() - action->text.data());
            draft.apply({Span{action->code.begin, commentStart}.shifted(action.offset), ""});
        }
    }
}

} // namespace pathfront::inline edit
