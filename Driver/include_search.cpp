#include "Driver/include_search.h"

#include <algorithm>

#include "Driver/platform/path.h"

namespace glslang_ext {
namespace {

// With its last slash, if it has one.
std::string_view FolderOf(std::string_view path) {
  return path.substr(0, path.find_last_of(platform::kIsWindows ? "/\\" : "/") + 1);
}

std::vector<std::string_view> PlacesFor(const IncludeRequest& request,
                                        const std::vector<std::string>& folders,
                                        SearchOrder order) {
  std::vector<std::string_view> places;
  for (const std::string_view includer : request.includers) places.push_back(FolderOf(includer));
  places.erase(std::unique(places.begin(), places.end()), places.end());
  if (order == SearchOrder::kGlslc) places.resize(request.is_system ? 0 : 1);
  places.insert(request.is_system ? places.begin() : places.end(), folders.begin(), folders.end());
  return places;
}

}  // namespace

IncludeCallback SearchFolders(std::vector<std::string> folders, SearchOrder order,
                              FileReader read) {
  return [folders = std::move(folders), order,
          read = std::move(read)](const IncludeRequest& request) -> std::optional<IncludedFile> {
    std::string header(request.header);
    std::replace(header.begin(), header.end(), '\\', '/');
    if (platform::IsAbsolutePath(header)) return read(header);
    for (const std::string_view place : PlacesFor(request, folders, order)) {
      std::string path = platform::PortablePath(place);
      if (!path.empty() && !path.ends_with('/')) path += '/';
      if (std::optional<IncludedFile> found = read(path.append(header))) return found;
    }
    return std::nullopt;
  };
}

}  // namespace glslang_ext
