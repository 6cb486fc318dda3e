"""Makes Shardy's operations and attributes of what src/subject/jaxlib/shardy.cc sends."""

from typing import Any

from jaxlib.mlir import ir
from jaxlib.mlir.dialects import func, sdy


def introduce(module: Any, fields: dict[str, Any]) -> None:
    carriers: list[Any] = []

    def collect(operation: Any) -> Any:
        if operation.name == "stablehlo.custom_call" and target_of(operation).startswith("sdy."):
            carriers.append(operation)
        return ir.WalkResult.ADVANCE

    module.operation.walk(collect)
    with ir.Location.unknown():
        with ir.InsertionPoint.at_block_begin(module.body):
            sdy.MeshOp("mesh", ir.Attribute.parse(f"#sdy.mesh<[{fields['mesh']}]>"))
        for carrier in carriers:
            with ir.InsertionPoint(carrier):
                carrier.results[0].replace_all_uses_with(replacement(module, carrier, fields))
            carrier.erase()
    main = ir.SymbolTable(module.operation)["main"]
    for name, specs in ("arg_attrs", fields["arguments"]), ("res_attrs", fields["results"]):
        if any(specs):
            each = (f"{{sdy.sharding = #sdy.sharding{spec}}}" if spec else "{}" for spec in specs)
            main.attributes[name] = ir.Attribute.parse(f"[{', '.join(each)}]")
    try:
        module.operation.verify()
    except ir.MLIRError as error:
        raise ValueError(str(error)) from error


def target_of(call: Any) -> str:
    return str(ir.StringAttr(call.attributes["call_target_name"]).value)


def replacement(module: Any, carrier: Any, fields: dict[str, Any]) -> Any:
    specs = ir.StringAttr(carrier.attributes["backend_config"]).value
    if target_of(carrier) == "sdy.sharding_constraint":
        sharding = ir.Attribute.parse(f"#sdy.sharding{specs}")
        return sdy.ShardingConstraintOp(carrier.operands[0], sharding).result
    region = sdy.ManualComputationOp(
        [carrier.results[0].type],
        list(carrier.operands),
        *(ir.Attribute.parse(f"#sdy.sharding_per_value<[{each}]>") for each in specs.split(";")),
        ir.Attribute.parse(f"#sdy<manual_axes{{{fields['axes']}}}>"),
    )
    name = ir.FlatSymbolRefAttr(ir.ArrayAttr(carrier.attributes["called_computations"])[0]).value
    body = ir.SymbolTable(module.operation)[name]
    block = region.body.blocks.append(*body.type.inputs)
    with ir.InsertionPoint(block):
        sdy.ReturnOp(func.CallOp(body, list(block.arguments)).results)
    return region.results[0]
