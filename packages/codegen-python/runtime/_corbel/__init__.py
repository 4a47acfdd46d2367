"""All of the SDK's logic, so that its generated classes hold only data."""
