#pragma once

namespace pathfront {

/// How much of a transition its label shows.
enum class LabelMode { Whole, InputsOnly, NamesOnly };

} // namespace pathfront
