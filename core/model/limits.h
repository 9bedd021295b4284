#pragma once

#include <cstddef>
#include <cstdint>

/// What a model may hold. docs/limits.md and docs/language.md state these to users.
namespace pathfront::inline model::limits {

constexpr int kFormatVersion = 1;
constexpr std::size_t kFileBytes = std::size_t{64} << 20U;
constexpr std::size_t kDeclarations = 500'000;
constexpr std::size_t kProblems = 1000;   ///< listed one by one
constexpr int kNesting = 100;             ///< brackets, blocks, and declarations that need one another
constexpr int kExpressionHeight = 1000;   ///< operators above one another, function bodies included
constexpr int kExpandedNodes = 4'000'000; ///< operators and operands of a model, with each call written out
constexpr std::size_t kWords = kExpandedNodes + 8 * kDeclarations; ///< and numbers
constexpr int kCells = 65'536;         ///< scalars in one value, and in all variables together
constexpr int kWorkingCells = 1 << 22; ///< scalars that one expression handles
constexpr int kStringLength = 4096;    ///< characters
constexpr int kEventCells = 256;       ///< scalars in the parameters of one event
constexpr int kSpareEvents = 8;        ///< that may wait, beside one for each place in the model that raises one
constexpr int kWaitingEvents = 256;
constexpr int kInputlessChain = 1000;
constexpr int kTimeoutsInOneWait = 100'000;
constexpr std::int64_t kLongestTime = 1'000'000'000'000; ///< ms, of a deadline or a wait
constexpr int kRepeatedNodes = 100'000;                  ///< of an operand that `in` or a list operation repeats

} // namespace pathfront::inline model::limits
