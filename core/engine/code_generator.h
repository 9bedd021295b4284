#pragma once

#include "core/engine/guard_bounds.h"
#include "core/engine/program.h"
#include "core/model/model.h"

#include <map>

// The code generator turns the typed tree of a model into the register code of program.h, so that guards and actions
// run without walking a tree. It is a textbook single pass, in which conditions become jumps and each call is replaced
// by the body of its function. Time and code size grow with the tree after that replacement, which
// limits::kExpandedNodes bounds.

namespace pathfront::inline engine {

class CodeGenerator {
public:
    /// Places in the code that jump to somewhere not yet known.
    using Jumps = std::vector<int>;

    CodeGenerator(const Model& model, int parameterCells, Program& program);

    /// What follows belongs to a transition, or to none for -1, and sees an input's parameters.
    void enter(int transition, int input);
    /// The register that will hold the value. It stays good until releaseTemporaries().
    int value(const Expr& expr);
    /// Jumps if the condition comes out as `when`, and otherwise goes on.
    void branch(const Expr& condition, bool when, Jumps& jumps);
    void land(const Jumps& jumps);
    void statements(const std::vector<Statement>& statements);

    void releaseTemporaries() { temporariesInUse_ = 0; }

    int here() const { return static_cast<int>(program_.code.size()); }

    int add(Instruction instruction, Span span = {});
    std::vector<Cell> cellsOf(const Value& value, const Type& type);
    /// The first register of some constant cells.
    int constant(const std::vector<Cell>& cells);
    /// Generates no code.
    GuardBounds boundsOf(const Expr& guard);

private:
    /// A register, plus an offset that is known only at run time.
    struct Location {
        int base = 0;
        std::optional<int> offset;
    };

    int temporary(int cells);
    bool addBounds(const Expr& condition, bool wanted, GuardBounds& bounds);
    Location locate(const Expr& expr);
    void compute(const Expr& expr, int into);
    void computeOperation(const Expr& expr, int into);
    void copy(int into, int from, int cells);
    void compare(const Expr& comparison, bool when, Jumps& jumps);
    template <typename Generate>
    void withinCall(const Expr& call, Generate generate);
    void assign(const Expr& place, const Expr& source);

    const Model& model_;
    Program& program_;
    int transition_ = -1;
    std::vector<int> parameters_; ///< their registers
    int temporariesInUse_ = 0;
    std::map<std::vector<Cell>, int> constants_;
    std::map<int, int> namedConstants_;
};

} // namespace pathfront::inline engine
