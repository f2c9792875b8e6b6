#include "SPIRV/ir/write.h"

#include "SPIRV/ir/debug_nodes.h"
#include "SPIRV/ir/node_writer.h"

namespace glslang_ext::spirv {
namespace {

class ModuleWriter {
 public:
  explicit ModuleWriter(IrModule& module) : module_(module), output_(module) {}

  std::optional<std::vector<uint32_t>> Write(std::span<const Id> kept) {
    Section functions;
    output_.IdOf(module_.entry_point->operands[1]);
    // Each function may name more.
    for (size_t done = 0; done < output_.functions.size();)
      WriteFunction(module_, *output_.functions[done++], output_, functions);
    for (const Id id : kept) output_.IdOf(id);
    Section modes_and_sources;
    for (Node& node : module_.modes_and_sources) output_.Write(modes_and_sources, node);
    for (Node& node : module_.globals) {
      if (IsDebug(module_, node) && !IsDebug(module_, node, DebugOp::kInlinedAt))
        output_.IdOf(node);
    }
    NameWhatGlobalsNeed();

    Section globals;
    WriteGlobals(globals);
    Section head = {spv::MagicNumber, module_.version, module_.generator, output_.id_bound(), 0};
    for (Node& node : module_.preamble) {
      if (node.id == 0 || node.copy != 0) output_.Write(head, node);
    }
    WriteEntryPoint(head);
    Section annotations;
    WriteThoseWithTargets(module_.names, annotations);
    for (Node& node : module_.processes) output_.Write(annotations, node);
    WriteThoseWithTargets(module_.annotations, annotations);
    if (output_.has_overflowed) return std::nullopt;

    const auto sections = {&head,          &modes_and_sources, &annotations,
                           &output_.marks, &globals,           &functions};
    size_t size = 0;
    for (const Section* section : sections) size += section->size();
    std::vector<uint32_t> words;
    words.reserve(size);
    for (const Section* section : sections)
      words.insert(words.end(), section->begin(), section->end());
    return words;
  }

 private:
  bool IsWritten(Id id) const {
    const Node* node = module_.Original(id);
    return node != nullptr && node->copy != 0 && node->opcode != spv::OpPhi;
  }

  // A description does not keep its variable.
  bool IsMerelyDescribed(const Node& global, const Id& operand) {
    constexpr size_t kVariableOperand = 9;
    return IsDebug(module_, global, DebugOp::kGlobalVariable) &&
           &operand == &global.operands[kVariableOperand] &&
           module_.Def(operand).opcode == spv::OpVariable;
  }

  void NameWhatGlobalsNeed() {
    std::vector<Node*>& pending = output_.pending_globals;
    do {
      while (!pending.empty()) {
        const Node& node = *pending.back();
        pending.pop_back();
        if (node.type != 0) output_.IdOf(node.type);
        node.ForEachId([&](const Id& id) {
          if (!IsMerelyDescribed(node, id)) output_.IdOf(id);
        });
      }
      // A heap's offsets and strides are named by nothing but decorations.
      for (const Node& node : module_.annotations) {
        const bool names_ids =
            node.opcode == spv::OpDecorateId || node.opcode == spv::OpMemberDecorateIdEXT;
        if (names_ids && IsWritten(node.operands[0]))
          node.ForEachId([this](Id id) { output_.IdOf(id); });
      }
    } while (!pending.empty());
  }

  void WriteGlobals(Section& section) {
    Node* nothing = nullptr;
    for (Node& node : module_.globals) {
      const bool is_forward = node.opcode == spv::OpTypeForwardPointer;
      if (is_forward ? !IsWritten(node.operands[0]) : node.copy == 0) continue;
      if (IsDebug(module_, node, DebugOp::kGlobalVariable)) {
        node.ForEachId([&](Id& id) {
          if (IsWritten(id)) return;
          if (nothing == nullptr) {
            nothing = &module_.NewNode(spv::OpExtInst, node.type,
                                       DebugOperands(module_, DebugOp::kInfoNone, {}));
            output_.Write(section, *nothing);
          }
          id = nothing->id;
        });
      }
      output_.Write(section, node);
    }
  }

  void WriteEntryPoint(Section& section) {
    WordList operands;
    operands.Append(module_.entry_point->operands);
    operands[1] = output_.IdOf(operands[1]);
    for (const Id variable : module_.interface) {
      if (IsWritten(variable)) operands.push_back(output_.IdOf(variable));
    }
    output_.Write(section, spv::OpEntryPoint, operands);
  }

  void WriteThoseWithTargets(const NodeList& nodes, Section& section) {
    for (Node& node : nodes) {
      if (IsWritten(node.operands[0])) output_.Write(section, node);
    }
  }

  IrModule& module_;
  NodeWriter output_;
};

}  // namespace

std::optional<std::vector<uint32_t>> WriteIr(IrModule& module, std::span<const Id> kept) {
  return ModuleWriter(module).Write(kept);
}

}  // namespace glslang_ext::spirv
