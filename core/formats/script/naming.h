#pragma once

#include "core/formats/import/chart.h"
#include "core/model/unique_names.h"

#include <functional>
#include <string>
#include <string_view>

namespace pathfront::inline formats::importing {

/// Any text as a name that a variable may have: "card is valid" as `card_is_valid`, "f() > 0" as `f_above_0`.
std::string identifierFor(std::string_view text);
/// For a transition that its source does not name: `Idle_coin_Paid`, or `Idle_coin_Paid_if_sum_above_3`. It depends on
/// nothing else in the model, so that a new arrow renames no other. Any part may be empty.
std::string arrowName(std::string_view source, std::string_view event, std::string_view target, std::string_view guard);
/// On one line, and cut short with an ellipsis if it is long.
std::string excerptOf(std::string_view text);

/// Names that the source gives come first, so that a made-up or numbered one never takes theirs.
std::vector<std::string> uniqueNamesOf(const std::vector<ChartState>& states, UniqueNames& names);
std::vector<std::string> uniqueNamesOf(const std::vector<ChartTransition>& transitions, UniqueNames& names,
                                       const std::function<std::string(std::size_t)>& makeUp);

} // namespace pathfront::inline formats::importing
