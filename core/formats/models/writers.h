#pragma once

#include "core/formats/import/chart.h"
#include "core/model/model.h"
#include "core/model/syntax/syntax_tree.h"

// A model without errors, in other tools' formats.

namespace pathfront::inline formats {

struct WrittenModel {
    std::string text;
    std::vector<Remark> remarks; ///< what the format cannot hold, with its line in the model
};

WrittenModel writeGraphWalker(const SyntaxTree& syntax, const Model& model);
WrittenModel writeScxml(const SyntaxTree& syntax, const Model& model);
WrittenModel writeDot(const SyntaxTree& syntax, const Model& model);
WrittenModel writePlantUml(const SyntaxTree& syntax, const Model& model);
WrittenModel writeMermaid(const SyntaxTree& syntax, const Model& model);
WrittenModel writeSmc(const SyntaxTree& syntax, const Model& model);
WrittenModel writeCsv(const SyntaxTree& syntax, const Model& model);

} // namespace pathfront::inline formats
