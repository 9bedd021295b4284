#pragma once

#include "core/formats/import/chart.h"

#include <string>
#include <string_view>

namespace pathfront::inline formats {

/// Before the label of an arrow that does not leave its source.
inline constexpr std::string_view kLocalMark = "<<local>>";
/// The label of an arrow to `[*]` whose source is itself final.
inline constexpr std::string_view kFinalMark = "<<final>>";

/// What a PlantUML or Mermaid text shows: escapes resolved, styling removed, and `\n` between its lines.
std::string shownText(std::string_view source);

/// The same on one line, with the usual variants of `event [guard] / action` put in that form.
std::string usualLabel(std::string_view source);

/// Moves each of UML's old send clauses to the end of the action: `b ^ping` gives `b / ^ping`.
std::string withSendsAsActions(std::string_view label);

/// Respells what depends on the whole diagram. The guard `in S` asks whether the state is active, and `idsOfStates` has
/// the other names for states. The action `^e` raises the event if an arrow takes it, and is an output if none does.
void resolveUmlWords(Chart& chart, const std::map<std::string, int, std::less<>>& idsOfStates);

} // namespace pathfront::inline formats
