"""The planted faults. Each module has a list FAULTS. They are model-written."""
import importlib
import pkgutil


def all_faults():
    return [fault for module in pkgutil.iter_modules(__path__)
            for fault in importlib.import_module(f"{__name__}.{module.name}").FAULTS]
