#pragma once

#include <array>
#include <utility>

namespace pathfront::inline analysis {

/// Which paths count for control dependence (Androutsopoulos, Clark, Harman, Li and Tratt, 2009).
enum class ControlKind {
    Ntscd,  ///< those that reach a state with no way out, or never end
    Nticd,  ///< those that reach a component with no way out, then take all of it for ever
    Unticd, ///< the same, but they may circle in a part of that component
};

/// As the command line and tests files spell them.
inline constexpr std::array kControlKindNames = {std::pair{ControlKind::Ntscd, "ntscd"},
                                                 std::pair{ControlKind::Nticd, "nticd"},
                                                 std::pair{ControlKind::Unticd, "unticd"}};

} // namespace pathfront::inline analysis
