#include "core/formats/models/uml/state_diagram.h"

#include "core/formats/import/label.h"
#include "core/formats/models/uml/diagram_labels.h"
#include "core/model/syntax/lexer.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace pathfront::inline formats {

using namespace reading;

namespace {

/// Takes `->`, `-left->`, `-[#red,dashed]->`, `<--` and their kin. Gives whether the arrow points backwards.
std::optional<bool> takeArrowShaft(std::string_view& text) {
    const bool reversed = text.starts_with("<-");
    std::size_t at = reversed ? 1 : 0;
    const auto skip = [&](std::string_view bytes) { at = std::min(text.find_first_not_of(bytes, at), text.size()); };
    const auto skipStyle = [&] {
        if (text.substr(at).starts_with('[') && !text.substr(at).starts_with("[*]") &&
            text.find(']', at) != std::string_view::npos) {
            at = text.find(']', at) + 1;
        }
    };
    if (!text.substr(at).starts_with('-')) {
        return std::nullopt;
    }
    skip("-");
    const std::size_t plainEnd = at;
    skipStyle();
    skip("leftrighupdown");
    skipStyle();
    const std::size_t styledEnd = at;
    skip("-");
    if (reversed) {
        at = at == styledEnd ? plainEnd : at;
    } else if (!text.substr(at++).starts_with('>')) {
        return std::nullopt;
    }
    text = withoutMargins(text.substr(at));
    return reversed;
}

} // namespace

std::string_view StateDiagram::takeName(std::string_view& text) const {
    std::size_t end = text.starts_with('"') ? text.find('"', 1) + 1 : 0;
    if (end == 0) {
        const bool hyphens = dialect_ == Dialect::Mermaid;
        for (; end < text.size(); ++end) {
            const std::string_view rest = text.substr(end);
            const std::string_view stops = hyphens ? " \t:{}<\";" : " \t:{}<\";#-,()";
            if (stops.find(rest[0]) != std::string_view::npos || rest.starts_with("--") || rest.starts_with("->")) {
                break;
            }
        }
    }
    const std::string_view name = text.substr(0, end);
    take(text, name);
    if (take(text, ":::")) {
        text = withoutMargins(text.substr(std::min(text.find_first_of(" \t:{"), text.size())));
    }
    return name.starts_with('"') ? name.substr(1, name.size() - 2) : name;
}

bool StateDiagram::isArrow(std::string_view text) const {
    return !takeName(text).empty() && takeArrowShaft(text).has_value();
}

void StateDiagram::read(const Line& line) {
    line_ = line.number;
    for (std::string_view text = line.text; !text.empty() && !text.starts_with('\'');) {
        if (text == "--" || text == "||" || text == "---") {
            startRegion();
            return;
        }
        if (take(text, "}") || isAnyOf(text, {"end state", "endstate"})) {
            if (blocks_.size() == 1) {
                refuseAt(line_, "this closes a state, but none is open");
            }
            blocks_.pop_back();
            text = isAnyOf(text, {"end state", "endstate"}) ? "" : text;
        } else if (!take(text, ";")) {
            readStatement(text);
        }
    }
}

void StateDiagram::readStatement(std::string_view& text) {
    if (lastDeclared_ >= 0 && take(text, "{")) {
        openBlock(lastDeclared_, lastDeclared_, line_);
        return;
    }
    if (std::string_view rest = text; !isArrow(text) && takeKeyword(rest, "state") && !rest.starts_with(':')) {
        text = rest;
        readDeclaration(text);
        return;
    }
    const std::string_view whole = text;
    const std::string_view name = takeName(text);
    const std::optional<bool> reversed = takeArrowShaft(text);
    if (!name.empty() && reversed) {
        readArrow(name, *reversed, text);
        return;
    }
    if (!name.empty() && take(text, ":")) {
        readDescription(mention(name, Role::Subject), text);
    } else if (!name.empty() && dialect_ == Dialect::Mermaid && (text.empty() || text == ";")) {
        mention(name, Role::Source);
    } else {
        refuseAt(line_, "expected a state or an arrow such as 'A --> B : event', but found " + cited(whole));
    }
    text = {};
}

void StateDiagram::readDeclaration(std::string_view& text) {
    const bool quotedFirst = text.starts_with('"');
    std::string_view id = takeName(text);
    std::string_view shown;
    if (takeKeyword(text, "as")) {
        const bool quotedSecond = text.starts_with('"');
        shown = takeName(text);
        if (quotedFirst || !quotedSecond) {
            std::swap(id, shown);
        }
    }
    if (id.empty()) {
        refuseAt(line_, "expected the name of a state");
    }
    const int state = lastDeclared_ = declare(id);
    if (const std::string name = shownText(shown); !name.empty()) {
        requireIntact(name, line_);
        raw_.states[state].name = withoutMargins(std::string_view(name).substr(0, name.find('\n')));
    }
    readDecorations(state, text);
    if (take(text, "{") || takeKeyword(text, "begin")) {
        openBlock(state, state, line_);
    } else if (take(text, ":")) {
        readDescription(state, std::exchange(text, {}));
    } else if (!text.empty() && text.find_first_of(";}'") != 0) {
        refuseAt(line_, "unexpected " + cited(text) + " after the state " + cited(id));
    }
}

void StateDiagram::readDecorations(int state, std::string_view& text) {
    while (true) {
        if (take(text, "<<")) {
            applyStereotype(state, inLowerCase(withoutMargins(takeThrough(text, ">>", line_))));
        } else if (take(text, "[[")) {
            applyStereotype(state, std::string(takeThrough(text, "]]", line_)));
        } else if (text.starts_with('#') || text.starts_with('$')) {
            text = withoutMargins(text.substr(std::min(text.find_first_of(" \t{"), text.size())));
        } else {
            return;
        }
    }
}

void StateDiagram::applyStereotype(int state, const std::string& stereotype) {
    ChartState::Kind& kind = raw_.states[state].kind;
    if (isAnyOf(stereotype, {"choice", "junction", "fork", "join", "entrypoint", "exitpoint", "inputpin", "outputpin",
                             "expansioninput", "expansionoutput"})) {
        kind = ChartState::Kind::Choice;
    } else if (stereotype == "history" || stereotype == "history*") {
        kind = stereotype == "history" ? ChartState::Kind::ShallowHistory : ChartState::Kind::DeepHistory;
    } else if (stereotype == "end") {
        kind = ChartState::Kind::Final;
    }
    for (const auto& [word, list] : {std::pair{"start", &raw_.starts}, {"fork", &raw_.forks}, {"join", &raw_.joins}}) {
        if (stereotype == word && std::ranges::find(*list, state) == list->end()) {
            list->push_back(state);
        }
    }
}

void StateDiagram::readArrow(std::string_view from, bool reversed, std::string_view& text) {
    if (text.starts_with("o ")) {
        take(text, "o");
    }
    std::string_view to = takeName(text);
    if (to.empty()) {
        refuseAt(line_, "the arrow at " + cited(from) + " has no state at its other end");
    }
    if (reversed) {
        std::swap(from, to);
    }
    const int source = mention(from, Role::Source);
    if (std::string_view rest = text; to == "[*]" && take(rest, ":") && shownText(rest) == kFinalMark) {
        raw_.states[source].kind = ChartState::Kind::Final;
        text = {};
        return;
    }
    const int target = mention(to, from == "[*]" && to != from ? Role::Initial : Role::Target);
    if (blocks_.size() > 1) {
        leftFromInside_.insert(from == "[*]" ? target : source);
    }
    readDecorations(target, text);
    const bool labelled = take(text, ":");
    if (!labelled && !text.empty() && text.find_first_of(";}'") != 0) {
        refuseAt(line_, "expected ':' and a label after " + cited(to) + ", but found " + cited(text));
    }
    const bool isLocal = labelled && shownText(text).starts_with(kLocalMark);
    raw_.addArrow(source, {target}, labelled ? withSendsAsActions(usualLabel(std::exchange(text, {}))) : "", line_)
        .internal = isLocal;
}

bool StateDiagram::readNote(const Line& line) {
    std::string_view text = line.text;
    if (!takeKeyword(text, "note") || takeWord(text).empty() || !takeKeyword(text, "of")) {
        return false;
    }
    const int state = find(takeName(text));
    const std::string shown = take(text, ":") ? shownText(text) : "";
    if (state < 0 || !(shown.starts_with("entry /") || shown.starts_with("exit /") || shown.starts_with("internal:")) ||
        std::ranges::count(raw_.states, state, &ChartState::parent) == 0) {
        return false;
    }
    line_ = line.number;
    readDescription(state, text);
    return true;
}

void StateDiagram::readDescription(int state, std::string_view text) {
    const std::string shown = shownText(text);
    for (const std::string_view drawn : splitOutside(shown, "\n")) {
        const std::string respelled = withSendsAsActions(drawn);
        std::string_view part = respelled;
        std::string_view rest = part;
        const bool marked = take(rest, "<<");
        takeKeyword(rest, "on");
        const std::string word = inLowerCase(takeWord(rest));
        take(rest, ">>");
        const bool isExit = isAnyOf(word, {"exit", "onexit", "on_exit"});
        const bool isOwn =
            isExit || isAnyOf(word, {"entry", "enter", "onentry", "onenter", "on_entry", "on_enter", "do"});
        const bool colon = (isOwn || word == "internal") && take(rest, ":");
        if (isOwn && (colon || marked || rest.starts_with('/') || rest.starts_with('['))) {
            requireIntact(rest, line_);
            const TransitionLabel label = parseLabel((colon ? "/" : "") + std::string(rest), line_);
            ChartAction action{.text = label.action, .line = line_};
            if (!label.guard.empty()) {
                action = {.kind = ChartAction::Kind::If, .text = label.guard, .line = line_, .then = {action}};
            }
            ChartState& owner = raw_.states[state];
            if (!label.action.empty()) {
                (isExit ? owner.exit : owner.entry).push_back(std::move(action));
            }
            if (word == "do") {
                raw_.remark(line_, "this activity runs once, on entering '" + owner.name + "'", owner.name);
            }
            continue;
        }
        part = colon ? rest : part;
        const TransitionLabel label = parseLabel(part, line_);
        const bool spaced = part.find_first_of("([") != std::string_view::npos ||
                            part.find(" /") != std::string_view::npos || part.find("/ ") != std::string_view::npos;
        ChartTransition timed{.events = {label.event}};
        readDeadline(timed);
        if (colon || ((isIdentifier(label.event) || timed.after > 0) && !label.action.empty() && spaced)) {
            raw_.addArrow(state, {}, part, line_);
        } else {
            raw_.remark(line_, cited(drawn) + " is read as a description, which has no effect");
        }
    }
}

void StateDiagram::openGroup(int line) {
    openBlock(blocks_.back().owner, blocks_.back().container, line);
}

void StateDiagram::openBlock(int owner, int container, int line) {
    requireNestingWithinLimits(std::ssize(blocks_), "blocks", line);
    blocks_.push_back({owner, container, line});
}

void StateDiagram::setTitle(std::string_view title) {
    raw_.title = onOneLine(shownText(title));
}

void StateDiagram::remark(int line, std::string message) {
    raw_.remark(line, std::move(message));
}

Chart StateDiagram::finish() && {
    if (blocks_.size() > 1) {
        refuseAt(blocks_.back().line, "the '{' on this line is never closed");
    }
    if (raw_.states.empty()) {
        refuseAt(std::max(line_, 1), "the diagram has no states");
    }
    resolveUmlWords(raw_, byId_);
    nameRegions();
    return finished(std::move(raw_));
}

} // namespace pathfront::inline formats
