#pragma once

#include "core/formats/model_formats.h"

// The readers and writers of the listed formats.

namespace pathfront {

inline const auto readGraphWalker = formatNamed("graphwalker")->read;
inline const auto readGraphMl = formatNamed("graphml")->read;
inline const auto readScxml = formatNamed("scxml")->read;
inline const auto readDot = formatNamed("dot")->read;
inline const auto readPlantUml = formatNamed("plantuml")->read;
inline const auto readMermaid = formatNamed("mermaid")->read;
inline const auto readSmc = formatNamed("smc")->read;
inline const auto readCsv = formatNamed("csv")->read;
inline const auto readSlim = formatNamed("slim")->read;

inline const auto writeGraphWalker = formatNamed("graphwalker")->write;
inline const auto writeScxml = formatNamed("scxml")->write;
inline const auto writeDot = formatNamed("dot")->write;
inline const auto writePlantUml = formatNamed("plantuml")->write;
inline const auto writeMermaid = formatNamed("mermaid")->write;
inline const auto writeSmc = formatNamed("smc")->write;
inline const auto writeCsv = formatNamed("csv")->write;
inline const auto writeCppHeader = formatNamed("cpp")->write;

} // namespace pathfront
