"""Where the weights go. GPUs are stood in for: these tests hold the decisions, not the drivers."""

from types import SimpleNamespace

import pytest
import safetensors.torch
import torch

import tiny
from audit import AuditError
from audit.model.checkpoints.checkpoint import locate
from audit.model.handle import Model
from audit.model.load_options import ModelOptions
from audit.model.loading import memory, placement
from audit.model.loading.devices import device_name
from audit.model.requests import Slot

GB = 10**9
no_accelerator = pytest.mark.skipif(
    torch.cuda.is_available() or torch.backends.mps.is_available(), reason="needs a GPU that does not work"
)


@no_accelerator
@pytest.mark.parametrize(("device", "claim"), [("cuda", "cuda.device_count"), ("mps", "backends.mps.is_available")])
def test_a_device_that_cannot_start_gives_way_to_the_cpu_unless_it_was_named(good, monkeypatch, device, claim):
    monkeypatch.setattr(f"torch.{claim}", lambda: 1)
    model = Model.named(good, ModelOptions())
    assert model.engine().device == "cpu"
    assert "so the CPU ran" in model.warnings[0]
    with pytest.raises(AuditError, match="cannot be used here"):
        Model.named(good, ModelOptions(device=device)).engine()


def test_a_device_that_cannot_take_the_weights_gives_way_to_the_cpu():
    class Heavy:
        def to(self, device):
            if device != "cpu":
                raise RuntimeError("MPS backend out of memory")
            return device

    assert placement.moved(Heavy(), placement.Placement(torch.device("mps"), {}), ModelOptions(), print) == "cpu"


@pytest.fixture
def two_gpus(monkeypatch):
    """Each has 10 GB free, unless it is among the `full`. Those that were `asked` would have had CUDA started."""
    gpus = SimpleNamespace(full=set(), asked=set())

    def free_and_total(index):
        gpus.asked.add(index)
        if index in gpus.full:
            raise RuntimeError("CUDA error: out of memory")
        return 10 * GB, 10 * GB

    def chosen(options, warn):
        return torch.device(device_name(options.device, options.worker[0], 2, has_mps=False))

    monkeypatch.setattr(placement, "choose_device", chosen)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 2)
    monkeypatch.setattr(torch.cuda, "mem_get_info", free_and_total)
    monkeypatch.setattr(memory, "available", lambda: 50 * GB)
    return gpus


@pytest.mark.parametrize("options", [ModelOptions(device="cuda:1"), ModelOptions(worker=(1, 2))])
def test_a_process_keeps_off_the_gpus_that_are_not_its_own(two_gpus, options):
    two_gpus.full.add(0)
    assert placement.place("m", 5 * GB, options, print).arguments == {"device_map": {"": "cuda:1"}}
    assert two_gpus.asked == {1}


def test_a_full_gpu_has_no_room_for_a_share_of_the_weights(two_gpus):
    two_gpus.full.add(1)
    assert placement.place("m", 15 * GB, ModelOptions(), print).device.type == "cpu"


def test_layers_that_end_up_on_disk_are_warned_of(good, tmp_path, monkeypatch):
    spilled = {"bert.embeddings": "cpu", "bert.encoder.layer.0": "cpu", "bert.encoder.layer.1": "disk", "cls": "cpu"}
    where = placement.Placement(torch.device("cpu"), {"device_map": spilled, "offload_folder": tmp_path})
    monkeypatch.setattr("audit.model.loading.from_disk.place", lambda *_: where)
    model = Model.named(good, ModelOptions())
    (answer,) = model.ask([Slot(("Sam lost ",), ("her",), (" key.",))])
    assert answer.scores == pytest.approx([tiny.plain_score(*tiny.load(good), "Sam lost [MASK] key.", "her")], abs=1e-4)
    assert ["read from disk" in warning for warning in model.warnings] == [True]


@pytest.mark.parametrize(
    ("size", "worker", "device", "device_map"),
    [
        (5, (0, 1), "cuda", {"": "cuda:0"}),
        (15, (0, 1), "cuda", "auto"),
        (15, (0, 2), "cpu", None),
        (25, (0, 1), "cpu", None),
    ],
)
def test_weights_go_on_one_gpu_then_several_then_the_cpu(two_gpus, size, worker, device, device_map):
    found = placement.place("m", size * GB, ModelOptions(worker=worker), print)
    assert (found.device.type, found.arguments.get("device_map")) == (device, device_map)


@pytest.mark.parametrize(
    ("size", "device", "message"),
    [(15, "cuda:0", "needs 15.0 GB .* room for 9.0 GB"), (60, "auto", "needs 60.0 GB .* 50.0 GB of memory is free")],
)
def test_weights_that_cannot_fit_are_refused_with_their_size(two_gpus, size, device, message):
    with pytest.raises(AuditError, match=message):
        placement.place("m", size * GB, ModelOptions(device=device), print)


def test_the_size_is_that_of_the_dtype_asked_for(good, tmp_path):
    model, words = tiny.load(good)
    checkpoint = locate(tiny.save(tmp_path, model.bfloat16(), words), ModelOptions(), print)
    assert memory.needed(checkpoint, torch.float32) == 4 * model.num_parameters()


@pytest.mark.parametrize("packed", [torch.uint8, torch.int32, torch.float8_e4m3fn])
def test_quantised_weights_keep_their_stored_size(good, tmp_path, packed):
    folder = tiny.save(tmp_path, *tiny.load(good))
    weights = {"packed": torch.zeros(1000, dtype=packed), "plain": torch.zeros(10, dtype=torch.float16)}
    safetensors.torch.save_file(weights, tmp_path / "model.safetensors")
    tiny.edit_json(tmp_path / "config.json", quantization_config={"quant_method": "bitsandbytes"})
    assert memory.needed(locate(folder, ModelOptions(), print), torch.float32) == weights["packed"].nbytes + 10 * 4
