from django.apps import AppConfig


class DevicesConfig(AppConfig):
    name = "devices"

    def ready(self) -> None:
        from devices import hosts

        hosts.from_environment()  # A mistyped setting stops the server at its start.
