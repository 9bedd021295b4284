#pragma once

#include "core/model/model.h"

#include <array>

// `startsWith`, `endsWith` and `contains`.

namespace pathfront::inline model {

/// A model's own function may have one of these names, and then takes its place.
inline constexpr std::array kStringTestNames = {std::pair{Expr::Kind::StartsWith, "startsWith"},
                                                std::pair{Expr::Kind::EndsWith, "endsWith"},
                                                std::pair{Expr::Kind::Contains, "contains"}};

constexpr bool isStringTest(Expr::Kind kind) {
    return kind >= Expr::Kind::StartsWith && kind <= Expr::Kind::Contains;
}

constexpr bool passesStringTest(Expr::Kind kind, std::string_view text, std::string_view part) {
    return kind == Expr::Kind::StartsWith ? text.starts_with(part)
           : kind == Expr::Kind::EndsWith ? text.ends_with(part)
                                          : text.find(part) != std::string_view::npos;
}

} // namespace pathfront::inline model
