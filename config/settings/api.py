"""The REST API and its schema."""

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["awards.api.policies.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["awards.api.policies.RolePermission"],
    "DEFAULT_PARSER_CLASSES": ["awards.api.bodies.Parser"],
    "DEFAULT_RENDERER_CLASSES": ["awards.api.bodies.Renderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "awards.api.bodies.Negotiation",
    "DEFAULT_SCHEMA_CLASS": "awards.api.schema.AutoSchema",
    "EXCEPTION_HANDLER": "awards.api.errors.handle_exception",
    "URL_FORMAT_OVERRIDE": None,
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Pointproof",
    "DESCRIPTION": "What sources say about transfers and awards, and the cheapest way to pay, with a proof.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "TAGS": [{"name": "solve"}],  # Listed first.
    # Enums stay inline: named after their fields, two resources' `status` or `kind` would collide.
    "POSTPROCESSING_HOOKS": [],
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "defaultModelsExpandDepth": 0, "validatorUrl": None},
}
