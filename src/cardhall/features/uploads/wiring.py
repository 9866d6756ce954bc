"""Uploads as the hall installs them."""

from cardhall.features.uploads.routes import UploadRoutes
from cardhall.server.feature import Feature, Services


class Uploads(Feature):
    def routes(self, services: Services) -> list[object]:
        return [UploadRoutes(services)]
