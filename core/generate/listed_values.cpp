#include "core/generate/listed_values.h"

#include "core/model/domain.h"

namespace pathfront::inline generate {
namespace {

const Domain& declaredDomainOf(const std::vector<Field>& parameters, const Expr& argument) {
    if (argument.kind == Expr::Kind::Parameter) {
        return parameters[argument.index].domain;
    }
    const Expr& whole = argument.operands[0];
    const Domain& outer = declaredDomainOf(parameters, whole);
    return argument.kind == Expr::Kind::Field ? domainOf(whole.type->fields[argument.index], *whole.type, outer)
                                              : outer;
}

} // namespace

std::vector<Value> listedValuesOf(const std::vector<Field>& parameters, const Expr& argument) {
    const Type& type = *argument.type;
    if (argument.root().kind != Expr::Kind::Parameter || !type.isScalar() || type.isToken()) {
        return {};
    }
    return effectiveDomain(type, declaredDomainOf(parameters, argument)).choices;
}

} // namespace pathfront::inline generate
