#pragma once

namespace pathfront::inline diagram {

/// How much of a transition its label shows.
enum class LabelMode { Whole, InputsOnly, NamesOnly };

} // namespace pathfront::inline diagram
