#pragma once

#include "core/model/model.h"
#include "core/system/logs/log_result.h"

namespace pathfront::inline system {

/// `line 12, case "b7"`
std::string placeInLog(std::int64_t line, const std::string& caseName);

/// "inconclusive: 1 case was not judged to its end"
std::string verdictOf(const LogResult& result);

/// "120 lines in 3 cases; 9 of 28 transitions fired"
std::string summaryOf(const LogResult& result);

/// Lines on the failure, without the way there; empty if there is none.
std::string failureOf(const LogResult& result);

/// A line for each inconclusive case that is listed.
std::string gapsOf(const LogResult& result);

/// "t1, t7"
std::string transitionsInWords(std::span<const int> transitions, const Model& model);

/// The JSON that docs/logs.md describes.
std::string printLogReport(const LogResult& result, const Model& model);

/// One test, which is the log.
std::string printLogJunit(const LogResult& result, const std::string& modelName, const std::string& logName);

} // namespace pathfront::inline system
